"""Two pretend releases of an extra app, whose models are awkward to copy and whose upgrade rewrites rows."""

MODELS = """
from django.db import migrations, models

class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel("Master", [
            ("id", models.BigAutoField(primary_key=True)),
            ("name", models.TextField()),
            ("fee", models.DecimalField(max_digits=12, decimal_places=2)),
            ("lore", models.JSONField()),
            ("seen", models.DateTimeField(auto_now=True)),
            ("teacher", models.ForeignKey("lineage.Master", models.PROTECT, null=True)),
        ]),
        migrations.CreateModel("School", [
            ("id", models.BigAutoField(primary_key=True)),
            ("founder", models.ForeignKey("lineage.Master", models.PROTECT, related_name="+")),
            ("rivals", models.ManyToManyField("lineage.School")),
        ]),
        migrations.AddField("Master", "school", models.ForeignKey("lineage.School", models.PROTECT, null=True)),
    ]
"""

UPGRADE = """
from django.db import migrations, models

def honour(apps, editor):
    apps.get_model("lineage", "Master").objects.update(title=models.functions.Concat(models.Value("Sifu "), "title"))

class Migration(migrations.Migration):
    dependencies = [("lineage", "0001_first")]
    operations = [migrations.RenameField("Master", "name", "title"), migrations.RunPython(honour)]
"""

# Starts a script for `Installation.python`.
WITH_MODELS = """
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Value
Master, School = map(MigrationLoader(connection).project_state().apps.get_model, ["lineage.Master", "lineage.School"])
"""


def release(folder, number):
    """Writes the release, and returns the environment that runs it."""
    root = folder / f"release-{number}"
    migrations = root / "lineage" / "migrations"
    migrations.mkdir(parents=True)
    for package in (migrations, migrations.parent):
        (package / "__init__.py").touch()
    (migrations / "0001_first.py").write_text(MODELS)
    if number > 1:
        (migrations / "0002_titles.py").write_text(UPGRADE)
    (root / "with_lineage.py").write_text("from tests.server_settings import *\nINSTALLED_APPS += ['lineage']\n")
    return {"PYTHONPATH": str(root), "DJANGO_SETTINGS_MODULE": "with_lineage"}
