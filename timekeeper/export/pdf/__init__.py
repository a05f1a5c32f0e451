"""The printed page. Of all the formats, only this one knows Qt."""
