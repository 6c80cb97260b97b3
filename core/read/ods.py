"""Zipped workbooks, through calamine."""

from core.read import xls
from core.read.package import Package
from core.read.reader import Reader


def reader(package: Package) -> Reader:
    return xls.reader(package.file)
