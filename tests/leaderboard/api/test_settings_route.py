from evaluators.contest.settings import with_changes
from tests.support.site import quiz


def test_the_api_gives_the_usual_layer_as_a_number_and_takes_it_back_as_no_change(stage):
    stage.open(contest := quiz())
    shown = stage.http.get("/api/v1/contests/quiz/settings", headers=stage.bearer()).json()
    assert shown["settings"]["bertscore"]["layer"] == 9
    assert with_changes(contest.spec, shown["settings"]) == contest.spec
