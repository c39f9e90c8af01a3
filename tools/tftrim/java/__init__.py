"""The Java API: its classes, its JNI layer, and the jar for desktops."""

from tftrim.java.classes import compile_classes, find_javac
from tftrim.java.jni import DESKTOP_SYSTEMS, with_jni, write_desktop_jar

__all__ = ["DESKTOP_SYSTEMS", "compile_classes", "find_javac", "with_jni", "write_desktop_jar"]
