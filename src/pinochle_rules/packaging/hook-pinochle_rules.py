"""What PyInstaller cannot find by following imports."""

from importlib.metadata import files

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

datas, hiddenimports = collect_data_files("pinochle_rules"), []

# Rules are imported by name, and listed by their files.
for package in ("pinochle_rules.variants", "pinochle_rules.plugins"):
    hiddenimports += collect_submodules(package)
    datas += collect_data_files(package, include_py_files=True)

for group in ("pinochle_rules", "pinochle_rules.bots"):
    metadata, modules = collect_entry_point(group)
    datas += metadata
    hiddenimports += modules

# tomli is compiled by mypyc, so its imports cannot be read, and one module is named by a hash.
hiddenimports += collect_submodules("tomli")
hiddenimports += [x.name.split(".")[0] for x in files("tomli") or () if "__mypyc." in x.parts[0]]
