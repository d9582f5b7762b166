"""The panels beside a question. They hold nothing that the student has yet to work out."""

from tutor.exercises.views import GapView, MergeView, RoundView, TreeView, View
from tutor.scene.practice.settings import Setting
from tutor.scene.practice.tables import gap_setting, round_setting
from tutor.scene.practice.trees import merge_setting, tree_setting


def setting(view: View | None) -> Setting:
    match view:
        case MergeView():
            return merge_setting(view)
        case TreeView():
            return tree_setting(view)
        case GapView():
            return gap_setting(view)
        case RoundView():
            return round_setting(view)
    return Setting(layout=[], panels={}, summary="")
