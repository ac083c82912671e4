import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('styles', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='GurpsTechnique',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('difficulty', models.CharField(max_length=10)),
                ('maximum', models.SmallIntegerField(null=True)),
                ('use', models.CharField(max_length=10)),
                ('damage', models.CharField(blank=True, max_length=10)),
                ('cinematic', models.BooleanField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2ChipRating',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('rating', models.PositiveSmallIntegerField()),
                ('general_mp', models.PositiveSmallIntegerField()),
                ('concentration_mp', models.PositiveSmallIntegerField()),
                ('nuyen_per_mp', models.PositiveSmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2SpecialEffect',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('result', models.CharField(max_length=20)),
                ('successes', models.PositiveSmallIntegerField()),
                ('damage', models.CharField(blank=True, max_length=40)),
                ('chip_rating', models.PositiveSmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='D6Technique',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('level', models.PositiveSmallIntegerField()),
                ('use', models.CharField(max_length=20)),
                ('rolls', models.CharField(max_length=20)),
                ('difficulty', models.PositiveSmallIntegerField()),
                ('damage', models.CharField(max_length=20)),
                ('to_hit', models.SmallIntegerField()),
                ('precision', models.PositiveSmallIntegerField()),
                ('power', models.PositiveSmallIntegerField()),
                ('bonus', models.PositiveSmallIntegerField()),
                ('parries', models.CharField(max_length=20)),
                ('initiative', models.PositiveSmallIntegerField()),
                ('initiative_other', models.PositiveSmallIntegerField()),
                ('missed_damage', models.CharField(max_length=20)),
                ('lost_actions', models.PositiveSmallIntegerField()),
                ('off_balance', models.PositiveSmallIntegerField()),
                ('slowed', models.PositiveSmallIntegerField()),
                ('slip', models.PositiveSmallIntegerField()),
                ('targets', models.PositiveSmallIntegerField()),
                ('target_penalty', models.PositiveSmallIntegerField()),
                ('target_fade', models.PositiveSmallIntegerField()),
                ('needs_grip', models.BooleanField()),
                ('hold_defense', models.PositiveSmallIntegerField()),
                ('hold_strength', models.PositiveSmallIntegerField()),
                ('fall', models.CharField(max_length=20)),
                ('metres', models.PositiveSmallIntegerField()),
                ('metres_per_die', models.PositiveSmallIntegerField()),
                ('hard_fall', models.PositiveSmallIntegerField()),
                ('knockout', models.PositiveSmallIntegerField()),
                ('discipline', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='GurpsTechniqueDefault',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('score', models.CharField(max_length=10)),
                ('group', models.CharField(blank=True, max_length=20)),
                ('modifier', models.SmallIntegerField()),
                ('maximum', models.SmallIntegerField(null=True)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='defaults', to='techniques.gurpstechnique')),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2Technique',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('use', models.CharField(max_length=20)),
                ('hands', models.CharField(max_length=20)),
                ('target', models.SmallIntegerField()),
                ('damage', models.CharField(blank=True, max_length=40)),
                ('chip_rating', models.PositiveSmallIntegerField()),
                ('hold', models.CharField(max_length=20)),
                ('power', models.SmallIntegerField()),
                ('against_defense', models.SmallIntegerField()),
                ('against_dodge', models.SmallIntegerField()),
                ('opening', models.PositiveSmallIntegerField()),
                ('awkward', models.PositiveSmallIntegerField()),
                ('style', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
