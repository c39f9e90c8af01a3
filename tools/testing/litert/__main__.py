import sys

from testing.litert.gaps import find_gaps
from tftrim.select import scan_index

for gap in find_gaps(scan_index(), sys.argv[1:]):
    print(gap)
