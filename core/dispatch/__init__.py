"""Calls the plugins' hooks, checks their work, and names the plugin that fails."""
