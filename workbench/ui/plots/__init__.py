"""What the plots share."""

from workbench.ui.plots.quick_import import import_pyqtgraph

import_pyqtgraph()
