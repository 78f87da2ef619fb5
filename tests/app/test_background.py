"""Workers answer the latest question, and keep out of the main thread's way."""

import threading

from tabletop.app.background import Background, Resource

PATIENCE = 30


def test_a_worker_takes_no_further_step_while_what_it_needs_is_reserved():
    cores, steps = Resource(), []
    has_started, may_go_on, has_answered = threading.Event(), threading.Event(), threading.Event()

    def work():
        has_started.set()
        may_go_on.wait(PATIENCE)
        yield None
        steps.append("second step")
        yield "answer"

    worker = Background(has_answered.set, needs=cores)
    worker.ask("question", work)
    assert has_started.wait(PATIENCE)
    with cores.reserved():
        may_go_on.set()
        has_answered.wait(0.2)
        steps.append("frame")
    assert has_answered.wait(PATIENCE)
    assert (steps, worker.result) == (["frame", "second step"], "answer")


def test_questions_that_were_overtaken_before_they_started_are_never_worked_on():
    cores, worked_on, has_answered = Resource(), [], threading.Event()

    def work(question):
        worked_on.append(question)
        yield question

    worker = Background(has_answered.set, needs=cores)
    with cores.reserved():
        for question in range(5):
            worker.ask(question, lambda question=question: work(question))
    assert has_answered.wait(PATIENCE)
    assert (worked_on, worker.result) == ([4], 4)
