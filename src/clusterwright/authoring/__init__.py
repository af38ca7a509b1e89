"""Help with writing a blueprint: verdicts for programs, an editor's schema, explanations and starters."""
