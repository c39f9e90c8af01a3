"""Where a library's bytes go, and whether they fit a budget."""

from tftrim.sizes.budget import parse_budgets
from tftrim.sizes.review import NO_REVIEW, SizeOptions, report_path, review_sizes

__all__ = ["NO_REVIEW", "SizeOptions", "parse_budgets", "report_path", "review_sizes"]
