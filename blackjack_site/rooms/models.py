"""A room's rows. None holds a name, an address or anything else that identifies a student."""

from django.db import models


class Room(models.Model):
    code = models.CharField(primary_key=True, max_length=8)
    secret = models.CharField(max_length=32, unique=True)  # known only to the teacher's browser
    screen = models.TextField()  # a `Screen` as JSON
    version = models.IntegerField(default=1)  # incremented whenever `screen` is published
    active_at = models.BigIntegerField()  # the Unix time of the teacher's last step

    def __str__(self) -> str:
        return self.code


class Voter(models.Model):
    room = models.ForeignKey(Room, models.DB_CASCADE)
    digest = models.CharField(max_length=32)  # of the phone's cookie and the room's secret

    class Meta:
        constraints = (models.UniqueConstraint(fields=("room", "digest"), name="unique_voter"),)

    def __str__(self) -> str:
        return self.digest


class AskedQuestion(models.Model):
    room = models.ForeignKey(Room, models.DB_CASCADE)
    key = models.CharField(max_length=64)  # `Question.key`, or empty once it is superseded
    question = models.TextField()  # a `Question` as JSON
    is_open = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key


class Vote(models.Model):
    asked_question = models.ForeignKey(AskedQuestion, models.DB_CASCADE)
    voter_digest = models.CharField(max_length=32)
    choice = models.CharField(max_length=12)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("asked_question", "voter_digest"), name="unique_vote"),
        )

    def __str__(self) -> str:
        return self.choice
