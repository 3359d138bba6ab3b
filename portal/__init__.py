"""The web portal and the `masterpoints` command: thin callers of the services in the apps below."""
