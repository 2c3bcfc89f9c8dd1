"""Neural Workbench: classic neural networks that you can watch and check."""
