"""All about one learning platform in each folder: its download, gradebook and upload."""
