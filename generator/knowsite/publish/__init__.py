"""Writing a site, its search index, the preview, the output swap and the export."""
