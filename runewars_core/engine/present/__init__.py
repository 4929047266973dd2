"""Games as people see them: drawings, narration, and the viewer's film."""
