import campaigns.models.user
import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('submitted', 'Waiting for the GM'), ('active', 'In play'), ('retired', 'Retired')], default='draft', max_length=10)),
                ('npc', models.CharField(blank=True, choices=[('hidden', 'Hidden from players'), ('named', 'Shown by name'), ('shown', 'Shown in full')], max_length=10)),
                ('veteran', models.BooleanField(default=False)),
                ('traits', models.JSONField(default=dict)),
                ('notes', models.TextField(blank=True)),
                ('comment', models.TextField(blank=True)),
                ('version', models.PositiveIntegerField(default=0)),
                ('origin', models.UUIDField(default=uuid.uuid4)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='characters', to='campaigns.campaign')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='characters', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Arrival',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('submitted', 'Waiting for the GM'), ('active', 'In play'), ('retired', 'Retired')], max_length=10)),
                ('privileges', models.JSONField(default=list)),
                ('tables', models.JSONField(default=dict)),
                ('options', models.JSONField(default=dict)),
                ('today', models.DateField()),
                ('origin', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.campaign')),
                ('character', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='arrival', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Advance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('days', models.PositiveIntegerField()),
                ('reversed', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='advances', to='campaigns.campaign')),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Condition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stranger', models.CharField(blank=True, max_length=200)),
                ('theirs', models.BooleanField(default=False)),
                ('states', models.JSONField(default=dict)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='conditions', to='characters.character')),
                ('opponent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Plan',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('waiting', 'Waiting for the GM'), ('running', 'Under way'), ('paused', 'Paused'), ('finished', 'Finished'), ('rejected', 'Rejected'), ('dropped', 'Dropped')], default='waiting', max_length=10)),
                ('wording', models.TextField()),
                ('targets', models.JSONField()),
                ('alone', models.BooleanField(default=False)),
                ('comment', models.TextField(blank=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='plans', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Privilege',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=100)),
                ('revealed', models.BooleanField(default=False)),
                ('taught_to', models.PositiveSmallIntegerField(default=0)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='privileges', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('waiting', 'Waiting for the GM'), ('returned', 'Returned'), ('accepted', 'Accepted')], default='waiting', max_length=10)),
                ('title', models.TextField()),
                ('edits', models.JSONField()),
                ('digest', models.CharField(max_length=64)),
                ('note', models.TextField(blank=True)),
                ('comment', models.TextField(blank=True)),
                ('version', models.PositiveIntegerField(default=0)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='proposals', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author', models.CharField(max_length=150)),
                ('title', models.TextField()),
                ('edits', models.JSONField(default=list)),
                ('options', models.JSONField(default=dict)),
                ('story', models.JSONField(default=list)),
                ('refunds', models.TextField(blank=True)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('applied', models.DateTimeField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='campaigns.campaign')),
                ('reverts', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='reversals', to='characters.change')),
                ('proposal', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='changes', to='characters.proposal')),
            ],
        ),
        migrations.CreateModel(
            name='Purchase',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('bought', 'Bought'), ('opening', 'Opening'), ('gift', 'Gift'), ('elsewhere', 'Elsewhere'), ('undo', 'Undo')], default='bought', max_length=10)),
                ('state', models.CharField(choices=[('requested', 'Waiting for the GM'), ('repriced', 'Dearer now: waiting for the player'), ('training', 'In training'), ('completed', 'Completed'), ('undone', 'Undone'), ('rejected', 'Rejected'), ('withdrawn', 'Withdrawn')], default='requested', max_length=10)),
                ('position', models.PositiveIntegerField()),
                ('item', models.CharField(blank=True, max_length=302)),
                ('from_rank', models.PositiveSmallIntegerField(default=0)),
                ('to_rank', models.PositiveSmallIntegerField(default=0)),
                ('wording', models.TextField()),
                ('price', models.DecimalField(decimal_places=2, default=0, max_digits=14)),
                ('currency', models.CharField(blank=True, max_length=40)),
                ('days', models.PositiveIntegerField(default=0)),
                ('days_done', models.PositiveIntegerField(default=0)),
                ('time', models.CharField(blank=True, max_length=40)),
                ('working', models.TextField(blank=True)),
                ('claims', models.CharField(blank=True, max_length=200)),
                ('referrals', models.TextField(blank=True)),
                ('waived', models.BooleanField(default=False)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='purchases', to='characters.character')),
                ('undoes', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.purchase')),
            ],
        ),
        migrations.CreateModel(
            name='Progress',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('days', models.PositiveIntegerField()),
                ('completed', models.BooleanField()),
                ('advance', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='progress', to='characters.advance')),
                ('purchase', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.purchase')),
            ],
        ),
        migrations.CreateModel(
            name='PlanStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('item', models.CharField(max_length=302)),
                ('rank', models.PositiveSmallIntegerField()),
                ('wording', models.TextField()),
                ('price', models.DecimalField(decimal_places=2, max_digits=14)),
                ('currency', models.CharField(blank=True, max_length=40)),
                ('days', models.PositiveIntegerField()),
                ('terms', models.TextField()),
                ('referred', models.BooleanField(default=False)),
                ('taken', models.BooleanField(default=False)),
                ('plan', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='characters.plan')),
                ('purchase', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.purchase')),
            ],
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('award', 'Award'), ('charge', 'Charge'), ('refund', 'Refund'), ('note', 'Note')], max_length=10)),
                ('text', models.TextField()),
                ('detail', models.TextField(blank=True)),
                ('amount', models.DecimalField(decimal_places=2, default=0, max_digits=14)),
                ('currency', models.CharField(blank=True, max_length=40)),
                ('author', models.CharField(blank=True, max_length=150)),
                ('day', models.DateField()),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ledger', to='characters.character')),
                ('reverses', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reversal', to='characters.ledgerentry')),
                ('purchase', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='characters.purchase')),
            ],
        ),
        migrations.CreateModel(
            name='SheetLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=campaigns.models.user.new_token, max_length=40, unique=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('character', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Bout',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('setup', models.JSONField(default=dict)),
                ('waiting', models.BooleanField(default=False)),
                ('handfuls', models.JSONField(default=list)),
                ('result', models.JSONField(default=dict)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign', 'character', 'user'), name='one_bout_per_seat')],
            },
        ),
        migrations.CreateModel(
            name='Holding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item', models.CharField(max_length=302)),
                ('rank', models.PositiveSmallIntegerField()),
                ('waived', models.BooleanField(default=False)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holdings', to='characters.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('character', 'item'), name='one_holding_per_item')],
            },
        ),
        migrations.AddConstraint(
            model_name='plan',
            constraint=models.UniqueConstraint(condition=models.Q(('state__in', ['waiting', 'running', 'paused'])), fields=('character', 'campaign'), name='one_open_plan'),
        ),
        migrations.AddConstraint(
            model_name='privilege',
            constraint=models.UniqueConstraint(fields=('character', 'key'), name='one_privilege_per_entry'),
        ),
        migrations.AddIndex(
            model_name='purchase',
            index=models.Index(fields=['character', 'state', 'position'], name='characters__charact_c0c5c5_idx'),
        ),
        migrations.AddIndex(
            model_name='ledgerentry',
            index=models.Index(fields=['character', 'currency', 'amount'], name='characters__charact_ae5ad3_idx'),
        ),
    ]
