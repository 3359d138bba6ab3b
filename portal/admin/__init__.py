"""The Django admin, for the secretariat. `portal.admin.tables.site` is the site with everything on it."""
