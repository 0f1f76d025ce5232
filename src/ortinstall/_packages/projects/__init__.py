"""Reads project and lock files: pyproject.toml, environment.yml, pylock.toml, uv.lock and poetry.lock."""
