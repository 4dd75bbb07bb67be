site_name: pinochle-rules
use_directory_urls: false
hooks: [tools/site_hooks.py]

nav:
  - Start: index.md
  - Your table's rules:
      - real-tables.md
      - rules-files.md
      - own-rules.md
      - rules.md
      - games.md
      - files.md
  - Playing and measuring: [cli.md, table.md, publishing.md, review.md, advise.md, lab.md]
  - Writing a plugin: [tutorial.md, plugins.md, calls.md, testing.md, phases.md, shapes.md, packages.md]
  - Embedding a game: [embedding.md, errors.md, bots.md, languages.md, notebooks.md, rl.md]
  - Reference:
      - reference/options.md
      - reference/house-rules.md
      - reference/names.md
      - reference/cookbook.md
      - reference/presets.md
      - reference/meld-tables.md
      - reference/commands.md
      - reference/hooks.md
      - reference/laws.md
      - reference/server.md
  - Python reference:
      - reference/api/index.md
      - reference/api/questions.md
      - reference/api/variants.md
      - reference/api/testing.md
      - reference/api/bots.md
      - reference/api/lab.md
      - reference/api/envs.md
      - reference/api/files.md
  - The project: [changelog.md, compatibility.md, speed.md, architecture.md, development.md]

validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

theme:
  name: readthedocs
  highlightjs: false # It would be loaded from elsewhere.
  navigation_depth: 3
extra_css: [site.css]

markdown_extensions:
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
