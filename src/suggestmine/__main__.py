from suggestmine.cli import main

raise SystemExit(main())
