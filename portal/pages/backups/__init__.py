"""The nightly backups, and the uploads that they lack."""
