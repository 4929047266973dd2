"""One drawing: a board becomes a scene, from which the browser and every picture are drawn.

`pictures` makes the files. It is not imported here, because it loads Pillow.
"""

from runewars_core.engine.present.drawing.action_marks import RecentAction, action_of
from runewars_core.engine.present.drawing.scene import Scene, scene_of
from runewars_core.engine.present.drawing.sight import sight_marks

__all__ = ["RecentAction", "Scene", "action_of", "scene_of", "sight_marks"]
