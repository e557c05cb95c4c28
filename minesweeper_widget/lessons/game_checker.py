"""A released way to import `lessons.project.checker`."""

from .project.checker import REQUIREMENTS, GameReport, check_game

__all__ = ["REQUIREMENTS", "GameReport", "check_game"]
