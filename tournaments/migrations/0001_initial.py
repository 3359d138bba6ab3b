import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('registry', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name of the event')),
                ('date', models.DateField(verbose_name='date played')),
                ('edition_key', models.CharField(max_length=40)),
                ('scale_key', models.CharField(max_length=40, verbose_name='scale')),
                ('code', models.CharField(max_length=60, unique=True, verbose_name='code')),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='events', to='registry.club')),
                ('director', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='directed_events', to=settings.AUTH_USER_MODEL)),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='events', to='registry.region')),
            ],
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name of the event')),
                ('date', models.DateField(verbose_name='date played')),
                ('edition_key', models.CharField(max_length=40)),
                ('scale_key', models.CharField(max_length=40, verbose_name='scale')),
                ('number', models.PositiveIntegerField()),
                ('stored_result', models.JSONField()),
                ('facts', models.JSONField(default=dict)),
                ('highest_rank', models.CharField(blank=True, max_length=80)),
                ('fingerprint', models.CharField(blank=True, db_index=True, max_length=32)),
                ('waivers', models.JSONField(default=dict)),
                ('void', models.BooleanField(default=False)),
                ('direct', models.BooleanField(default=False)),
                ('reason', models.TextField(blank=True, verbose_name='reason for the correction')),
                ('origin', models.CharField(blank=True, max_length=300, verbose_name='where the result came from')),
                ('file', models.FileField(blank=True, upload_to='results/%Y/')),
                ('file_name', models.CharField(blank=True, max_length=255)),
                ('file_notes', models.JSONField(default=list)),
                ('state', models.CharField(choices=[('draft', 'Draft'), ('waiting', 'Waiting'), ('returned', 'Returned'), ('approved', 'Approved'), ('posted', 'Posted'), ('superseded', 'Replaced'), ('withdrawn', 'Withdrawn')], default='draft', max_length=12)),
                ('waiting_for', models.CharField(blank=True, choices=[('director', 'Director'), ('club', 'Club secretary'), ('district', 'District secretary'), ('region', 'Regional secretary'), ('zone', 'Zonal secretary'), ('secretariat', 'Secretariat')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('submitted_at', models.DateTimeField(null=True)),
                ('error_count', models.PositiveIntegerField(default=0)),
                ('warning_count', models.PositiveIntegerField(default=0)),
                ('counted_facts', models.JSONField(default=dict)),
                ('readings', models.JSONField(default=dict)),
                ('awaited_tables', models.JSONField(default=list)),
                ('approved_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='tournaments.event')),
            ],
            options={
                'ordering': ['event_id', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=60)),
                ('date', models.DateField()),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='tournaments.revision')),
            ],
        ),
        migrations.AddField(
            model_name='event',
            name='posted',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.revision'),
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('submitted', 'Submitted'), ('forwarded', 'Forwarded'), ('returned', 'Returned'), ('waived', 'Waived'), ('withdrawn', 'Withdrawn'), ('approved', 'Approved'), ('self-approved', 'Approved their own result')], max_length=16)),
                ('reason', models.TextField(blank=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='tournaments.revision')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('digest', models.CharField(max_length=64)),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.revision')),
                ('sender', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name of the tournament')),
                ('starts', models.DateField(verbose_name='first day')),
                ('ends', models.DateField(db_index=True, verbose_name='last day')),
                ('venue', models.CharField(blank=True, max_length=200, verbose_name='venue')),
                ('details', models.TextField(blank=True, max_length=2000, verbose_name='how to enter')),
                ('applied_on', models.DateField(null=True)),
                ('state', models.CharField(choices=[('applied', 'Awaiting a decision'), ('granted', 'On the calendar'), ('refused', 'Refused'), ('cancelled', 'Cancelled')], default='applied', max_length=10)),
                ('announced', models.BooleanField(default=False)),
                ('reason', models.TextField(blank=True)),
                ('reminders', models.PositiveSmallIntegerField(default=0)),
                ('reminded_on', models.DateField(null=True)),
                ('applicant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('charge', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.charge')),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tournaments', to='registry.club')),
                ('director', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tournaments', to='registry.region')),
            ],
            options={
                'ordering': ['starts', 'id'],
            },
        ),
        migrations.CreateModel(
            name='PlannedEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name of the event')),
                ('date', models.DateField(verbose_name='date played')),
                ('edition_key', models.CharField(max_length=40)),
                ('scale_key', models.CharField(max_length=40, verbose_name='scale')),
                ('form', models.CharField(choices=[('pairs', 'Pairs'), ('teams', 'Teams'), ('individual', 'Individual')], max_length=12, verbose_name='played as')),
                ('category', models.CharField(choices=[('open', 'Open'), ('junior', 'Juniors'), ('members-only', 'Club members only'), ('consolation', 'Consolation or side event'), ('mixed', 'Mixed'), ('women', 'Women'), ('closed', 'Closed in another way')], default='open', max_length=20, verbose_name='who can enter')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='plans', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['date', 'id'],
            },
        ),
        migrations.AddField(
            model_name='event',
            name='tournament',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='events', to='tournaments.tournament'),
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stored_result', models.JSONField()),
                ('file', models.FileField(blank=True, upload_to='results/%Y/')),
                ('file_name', models.CharField(blank=True, max_length=255)),
                ('file_notes', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('revision', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.revision')),
                ('sender', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ColumnMapping',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('layout', models.CharField(max_length=32)),
                ('meanings', models.JSONField()),
                ('sender', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('sender', 'layout'), name='one_mapping_a_layout')],
            },
        ),
        migrations.CreateModel(
            name='OnlineOrganiser',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name under which you run events')),
                ('starts', models.DateField()),
                ('ends', models.DateField()),
                ('charge', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.charge')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-starts', 'name', 'id'],
                'constraints': [models.UniqueConstraint(fields=('user', 'starts'), name='one_registration_a_half_year')],
            },
        ),
        migrations.AddIndex(
            model_name='revision',
            index=models.Index(fields=['state', 'submitted_at'], name='revision_by_state'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='revision_number'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'posted')), fields=('event',), name='one_posted_revision'),
        ),
        migrations.AddIndex(
            model_name='participant',
            index=models.Index(fields=['key', 'date'], name='participant_by_key'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(fields=('sender', 'key'), name='one_submission_a_key'),
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(fields=['date', 'id'], name='event_by_date'),
        ),
    ]
