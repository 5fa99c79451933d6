from evaluators.uploads.upload import read_upload, read_upload_file

__all__ = ["read_upload", "read_upload_file"]
