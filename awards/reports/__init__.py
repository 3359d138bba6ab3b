"""The office's reports. `catalogue` lists them, `reading` decides who may have which, and `issuing` keeps a copy."""
