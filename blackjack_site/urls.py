from django.urls import path, re_path

from blackjack_site.views import (
    chart,
    classroom,
    count_stages,
    counting,
    course,
    errors,
    guide,
    hand,
    handouts,
    pocket_card,
    practice,
    qr_code,
    quiz,
    report,
    risk,
    room,
    room_control,
    rules,
    simulation,
    table_setup,
)

urlpatterns = [
    path("learn/", course.show_course, name="course"),
    path("learn/card/", pocket_card.show_pocket_card, name="pocket_card"),
    path("learn/<slug:slug>/", course.show_course, name="lesson"),
    path("count/", counting.show_overview, name="count"),
    path("count/indices/", counting.show_indices, name="indices"),
    path("count/<slug>/", count_stages.handle_stage_request, name="count_stage"),
    path("guide/", guide.show_contents, name="guide"),
    path("guide/variants/shoes/", guide.show_variant_shoes, name="variant_shoes"),
    path("guide/<slug>/", guide.show_chapter, name="chapter"),
    path("", practice.PracticeMode().handle_request, name="practice"),
    path("quiz/", quiz.QuizMode().handle_request, name="quiz"),
    # `\W*` discards punctuation that was pasted with the link.
    re_path(r"^q/(?P<seed>[-\w]+)\W*$", quiz.redirect_short_link, name="short_quiz"),
    re_path(r"^Q/(?P<seed>[-\w]+)\W*$", quiz.redirect_short_link),
    path("report/", report.show_report, name="report"),
    path("table/", table_setup.handle_table, name="table"),
    path("chart/", chart.show_chart, name="chart"),
    path("hand/", hand.show_hand, name="hand"),
    path("risk/", risk.show_risk, name="risk"),
    path("rules/", rules.show_rules, name="rules"),
    path("rules/costs/", rules.show_rule_costs, name="rule_costs"),
    path("qr/", qr_code.show_qr_code, name="qr_code"),
    path("classroom/", classroom.ClassroomMode().handle_request, name="classroom"),
    path("classroom/chart/", classroom.show_projector_chart, name="projector_chart"),
    path("classroom/simulation/", simulation.show_simulation, name="simulation"),
    path("classroom/share/", handouts.show_share, name="share"),
    path("classroom/worksheet/", handouts.show_worksheet, name="worksheet"),
    path("classroom/room/results.csv", room_control.download_results, name="room_results"),
    re_path(
        r"^classroom/room/status/(?P<question_key>[-a-z0-9_/]{0,64})$",
        room_control.show_room_status,
        name="room_status",
    ),
    path("r/", room.show_join_page, name="join_room"),
    path("r/<code>", room.handle_phone_request, name="room"),
    re_path(r"^[rR]/(?P<code>[^/]+)/?$", room.handle_phone_request),
]

handler400 = errors.handle_bad_request
handler403 = errors.handle_forbidden
handler404 = errors.handle_not_found
handler500 = errors.handle_server_error
