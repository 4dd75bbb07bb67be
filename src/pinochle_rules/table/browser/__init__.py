"""The host of a published site. It runs under Pyodide, in `static/python_worker.js`."""
