import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('registry', '0001_initial'),
        ('tournaments', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=20)),
                ('name', models.CharField(max_length=200)),
                ('file', models.FileField(blank=True, upload_to='imports/')),
                ('digest', models.CharField(max_length=64)),
                ('state', models.CharField(choices=[('draft', 'Not imported yet'), ('imported', 'Imported'), ('undone', 'Undone')], default='draft', max_length=10)),
                ('stated', models.JSONField(default=dict)),
                ('found', models.JSONField(default=dict)),
                ('rejects', models.JSONField(default=list)),
                ('made', models.JSONField(default=dict)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='registry.job')),
            ],
            options={
                'verbose_name_plural': 'batches',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Figure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('region', models.CharField(blank=True, max_length=200)),
                ('point_type', models.CharField(max_length=20)),
                ('date', models.DateField(null=True)),
                ('hundredths', models.BigIntegerField()),
                ('before_deduction', models.BooleanField(default=False)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='awards.batch')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='registry.player')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Listing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('region', models.CharField(blank=True, max_length=200)),
                ('rank', models.CharField(blank=True, max_length=80)),
                ('date', models.DateField(null=True)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='awards.batch')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='registry.player')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Posting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200, unique=True)),
                ('source', models.CharField(db_index=True, max_length=100)),
                ('reason', models.TextField(blank=True)),
                ('edition', models.CharField(blank=True, max_length=40)),
                ('readings', models.JSONField(default=dict)),
                ('recorded_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('revision', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='postings', to='tournaments.revision')),
            ],
        ),
        migrations.CreateModel(
            name='Line',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField()),
                ('hundredths', models.BigIntegerField()),
                ('point_type', models.CharField(max_length=20)),
                ('kind', models.CharField(choices=[('award', 'Award'), ('opening', 'Opening balance'), ('adjustment', 'Adjustment'), ('deduction', 'Year-end deduction')], max_length=12)),
                ('label', models.CharField(blank=True, max_length=200)),
                ('working', models.JSONField(null=True)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='lines', to='registry.player')),
                ('posting', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lines', to='awards.posting')),
            ],
            options={
                'verbose_name': 'ledger line',
            },
        ),
        migrations.CreateModel(
            name='RankChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField(db_index=True)),
                ('title', models.CharField(max_length=80)),
                ('level', models.PositiveSmallIntegerField()),
                ('edition', models.CharField(max_length=40)),
                ('kind', models.CharField(choices=[('promotion', 'Promotion'), ('fall', 'Fall'), ('carried', 'Brought forward'), ('recorded', 'From earlier records')], max_length=12)),
                ('source', models.CharField(blank=True, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('voided_at', models.DateTimeField(blank=True, null=True)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rank_changes', to='registry.player')),
            ],
            options={
                'ordering': ['date', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Reconciliation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('batches', models.JSONField()),
                ('figures', models.JSONField()),
                ('remarks', models.TextField(blank=True)),
                ('signed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('signed_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Standing',
            fields=[
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='standing', serialize=False, to='registry.player')),
                ('total', models.BigIntegerField()),
                ('log_key', models.BigIntegerField()),
                ('rank', models.CharField(max_length=80)),
                ('rank_level', models.PositiveSmallIntegerField()),
            ],
            options={
                'indexes': [models.Index(fields=['-log_key', 'player'], name='national_log'), models.Index(fields=['rank_level', '-log_key', 'player'], name='log_by_rank')],
            },
        ),
        migrations.CreateModel(
            name='Award',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('entry', models.PositiveIntegerField()),
                ('seat', models.PositiveSmallIntegerField()),
                ('place', models.PositiveIntegerField()),
                ('point_type', models.CharField(max_length=20)),
                ('hundredths', models.BigIntegerField()),
                ('working', models.JSONField()),
                ('provisional', models.BooleanField(default=False)),
                ('hold', models.CharField(blank=True, choices=[('no-id', 'No ID was given'), ('unknown-id', 'The ID is not on the register'), ('unregistered', 'Not registered on the day'), ('lapsed', 'Membership had lapsed'), ('suspended', 'Suspended on the day'), ('deceased', 'Recorded as having died before the event')], max_length=16)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='awards', to='registry.player')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='awards', to='tournaments.revision')),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('hold', ''), _negated=True), fields=['revision'], name='held_awards')],
            },
        ),
        migrations.CreateModel(
            name='Balance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('point_type', models.CharField(max_length=20)),
                ('hundredths', models.BigIntegerField()),
                ('deducted', models.BigIntegerField()),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='balances', to='registry.player')),
            ],
            options={
                'indexes': [models.Index(fields=['point_type', '-hundredths', 'player'], name='log_by_type')],
                'constraints': [models.UniqueConstraint(fields=('player', 'point_type'), name='one_balance_a_type')],
            },
        ),
        migrations.AddConstraint(
            model_name='batch',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'imported')), fields=('kind', 'digest'), name='a_file_once'),
        ),
        migrations.AddIndex(
            model_name='line',
            index=models.Index(fields=['player', 'date'], name='line_by_player'),
        ),
        migrations.AddIndex(
            model_name='line',
            index=models.Index(fields=['date'], name='line_by_date'),
        ),
    ]
