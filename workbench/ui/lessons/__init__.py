"""The side panel: the gallery, a lesson in progress, and the editor of labs."""
