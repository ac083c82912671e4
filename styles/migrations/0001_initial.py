import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Listing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=100)),
                ('name', models.CharField(max_length=80)),
                ('summary', models.TextField(blank=True)),
                ('availability', models.CharField(choices=[('open', 'Open'), ('ask', 'Ask first'), ('banned', 'Banned'), ('secret', 'Secret')], max_length=10)),
                ('taught_to', models.PositiveSmallIntegerField()),
                ('retired', models.BooleanField()),
                ('sample', models.BooleanField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='listings', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Sr3Ability',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('key', models.CharField(max_length=100)),
                ('name', models.CharField(max_length=80)),
                ('text', models.TextField(blank=True)),
                ('bonus', models.CharField(max_length=20)),
                ('amount', models.SmallIntegerField()),
                ('side', models.CharField(max_length=20)),
                ('when', models.CharField(max_length=20)),
                ('plane', models.CharField(max_length=20)),
                ('min_rating', models.PositiveSmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='StockBaseline',
            fields=[
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='campaigns.campaign')),
                ('seen', models.JSONField(default=dict)),
                ('awaited', models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name='D6Skill',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('attribute', models.CharField(max_length=12)),
                ('unarmed', models.BooleanField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='GurpsSkill',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('attribute', models.CharField(max_length=4)),
                ('difficulty', models.CharField(max_length=10)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='GurpsStyle',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='JadeClass',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('group', models.CharField(choices=[('warrior', 'Warrior'), ('priest', 'Priest'), ('rogue', 'Rogue'), ('wizard', 'Wizard')], max_length=10)),
                ('weapon_slots', models.PositiveSmallIntegerField()),
                ('weapon_step', models.PositiveSmallIntegerField()),
                ('nonweapon_slots', models.PositiveSmallIntegerField()),
                ('nonweapon_step', models.PositiveSmallIntegerField()),
                ('thac0_gain', models.PositiveSmallIntegerField()),
                ('thac0_step', models.PositiveSmallIntegerField()),
                ('monk_bonus', models.BooleanField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='JadeProficiency',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('slot', models.CharField(choices=[('weapon', 'Weapon'), ('nonweapon', 'Nonweapon')], max_length=10)),
                ('cost', models.PositiveSmallIntegerField()),
                ('surcharge', models.PositiveSmallIntegerField()),
                ('max_rank', models.PositiveSmallIntegerField()),
                ('min_level', models.PositiveSmallIntegerField()),
                ('shrug_off', models.SmallIntegerField()),
                ('opposed', models.BooleanField()),
                ('to_hit', models.SmallIntegerField()),
                ('damage', models.SmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2Skill',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('armed', models.BooleanField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2Weapon',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('damage', models.CharField(blank=True, max_length=40)),
                ('reach', models.PositiveSmallIntegerField()),
                ('target', models.PositiveSmallIntegerField()),
                ('against_block', models.PositiveSmallIntegerField()),
                ('keeps_reach', models.BooleanField()),
                ('parry_bonus', models.PositiveSmallIntegerField()),
                ('crowd_bonus', models.PositiveSmallIntegerField()),
                ('against_dodge', models.PositiveSmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3Skill',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('adept_cost', models.DecimalField(decimal_places=2, max_digits=4)),
                ('centering', models.BooleanField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3Style',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('adept_cost', models.DecimalField(decimal_places=2, max_digits=4)),
                ('damage', models.CharField(blank=True, max_length=40)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3Weapon',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('damage', models.CharField(blank=True, max_length=40)),
                ('reach', models.PositiveSmallIntegerField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('role', models.CharField(max_length=40)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='styles.listing')),
                ('value', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ListUpload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('filename', models.CharField(blank=True, max_length=200)),
                ('data', models.BinaryField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='list_uploads', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Sr3AbilityCost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.PositiveSmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='costs', to='styles.sr3ability')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3AbilityDamage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.CharField(blank=True, max_length=40)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='damage', to='styles.sr3ability')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3AbilityMinimum',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('attribute', models.CharField(max_length=20)),
                ('rating', models.PositiveSmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='minimums', to='styles.sr3ability')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3AbilityMove',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.CharField(max_length=20)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='moves', to='styles.sr3ability')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3AbilityRelation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='related', to='styles.sr3ability')),
                ('value', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3AbilityTarget',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.SmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='targets', to='styles.sr3ability')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('role', models.CharField(max_length=40)),
                ('value', models.TextField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='D6Discipline',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('entry', models.PositiveSmallIntegerField()),
                ('armed', models.BooleanField()),
                ('skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='D6Specialization',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='D6Weapon',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('damage', models.CharField(max_length=20)),
                ('maximum', models.PositiveSmallIntegerField()),
                ('ranged', models.BooleanField()),
                ('skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='GurpsSkillDefault',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('score', models.CharField(max_length=10)),
                ('group', models.CharField(blank=True, max_length=20)),
                ('modifier', models.SmallIntegerField()),
                ('maximum', models.SmallIntegerField(null=True)),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='defaults', to='styles.gurpsskill')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='GurpsDamageStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.SmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='damage_steps', to='styles.gurpsskill')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr2Style',
            fields=[
                ('listing', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='styles.listing')),
                ('unfinished', models.BooleanField()),
                ('advantage', models.TextField(blank=True)),
                ('advantage_rating', models.PositiveSmallIntegerField()),
                ('advantage_quickness', models.PositiveSmallIntegerField()),
                ('advantage_chip', models.PositiveSmallIntegerField()),
                ('footing', models.PositiveSmallIntegerField()),
                ('reach_cancelled', models.PositiveSmallIntegerField()),
                ('soak_dice', models.PositiveSmallIntegerField()),
                ('grapple_relief', models.PositiveSmallIntegerField()),
                ('soften', models.PositiveSmallIntegerField()),
                ('steady_kicks', models.BooleanField()),
                ('skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='styles.listing')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3SkillMultiplier',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.DecimalField(decimal_places=2, max_digits=4)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='multipliers', to='styles.sr3skill')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3SkillCreationCost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.DecimalField(decimal_places=2, max_digits=4)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='creation_costs', to='styles.sr3skill')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3StyleMultiplier',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.DecimalField(decimal_places=2, max_digits=4)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='multipliers', to='styles.sr3style')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3StyleMinimum',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('attribute', models.CharField(max_length=20)),
                ('rating', models.PositiveSmallIntegerField()),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='minimums', to='styles.sr3style')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Sr3StyleCreationCost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('value', models.DecimalField(decimal_places=2, max_digits=4)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='creation_costs', to='styles.sr3style')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='sr3ability',
            name='owner',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='styles.sr3style'),
        ),
        migrations.AddConstraint(
            model_name='listing',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_listing_per_key'),
        ),
    ]
