import django.db.models.deletion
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
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='characters', to='campaigns.campaign')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='characters', to=settings.AUTH_USER_MODEL)),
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
        migrations.CreateModel(
            name='Privilege',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=100)),
                ('revealed', models.BooleanField(default=False)),
                ('taught_to', models.PositiveSmallIntegerField(default=0)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='privileges', to='characters.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('character', 'key'), name='one_privilege_per_entry')],
            },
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
