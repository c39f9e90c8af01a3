"""Project files for IDEs: `write_projects` renders a `Project`, whatever its sources are."""

from tftrim.projects.description import Project, SourceGroup
from tftrim.projects.writing import write_projects

__all__ = ["Project", "SourceGroup", "write_projects"]
