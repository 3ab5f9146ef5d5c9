# ruff: noqa: RUF012

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("code", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("secret", models.CharField(max_length=32, unique=True)),
                ("screen", models.TextField()),
                ("version", models.IntegerField(default=1)),
                ("active_at", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="AskedQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("question", models.TextField()),
                ("is_open", models.BooleanField(default=False)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, to="rooms.room"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voter_digest", models.CharField(max_length=32)),
                ("choice", models.CharField(max_length=12)),
                (
                    "asked_question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, to="rooms.askedquestion"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("asked_question", "voter_digest"), name="unique_vote"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Voter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, to="rooms.room"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "digest"), name="unique_voter")
                ],
            },
        ),
    ]
