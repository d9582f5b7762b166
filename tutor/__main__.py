"""`python -m tutor` is `cluster-tutor`."""

from tutor.cli import main

raise SystemExit(main())
