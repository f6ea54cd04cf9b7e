import sys

from cardd.cli import main

sys.exit(main())
