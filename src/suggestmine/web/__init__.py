"""The Gradio interface behind ``suggestmine app`` and the Space. Needs the ``space`` extra."""

from suggestmine.web.app import serve

__all__ = ["serve"]
