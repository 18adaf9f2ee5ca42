"""The stages that rest on a sentence encoder: predicted norms and figurative uses."""
