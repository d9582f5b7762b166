"""Whatever the user has, read into checked observations or a checked matrix.

`sources` turns each form of data into a `Grid`, by way of `text` or `workbook` and then
`layout`. `columns` says what each column is for. `matrix` or `table` makes the record.
"""

from tutor.reading.loader import load
from tutor.reading.records import Observations, Proximities

__all__ = ["Observations", "Proximities", "load"]
