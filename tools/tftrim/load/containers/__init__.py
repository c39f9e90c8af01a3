"""Files that hold .tflite models: zip files, MediaPipe's .task and LiteRT-LM's .litertlm.

Nothing is unpacked to disk, so a member's name is never used as a path.
"""

from tftrim.load.containers.search import Contents, is_container, list_contents, open_member

__all__ = ["Contents", "is_container", "list_contents", "open_member"]
