import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
import registry.models.players
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('code', models.CharField(blank=True, max_length=30, verbose_name='code')),
                ('town', models.CharField(blank=True, max_length=100, verbose_name='town')),
                ('website', models.URLField(blank=True, verbose_name='website')),
            ],
            options={
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='District',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
            ],
            options={
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='NewsItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=200, verbose_name='headline')),
                ('text', models.TextField(help_text='Plain text. A web address becomes a link.', max_length=5000, verbose_name='text')),
                ('date', models.DateField(help_text='A later day keeps it back until then.', verbose_name='shown from')),
            ],
            options={
                'ordering': ['-date', '-id'],
            },
        ),
        migrations.CreateModel(
            name='Region',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('code', models.CharField(max_length=12, unique=True, verbose_name='code')),
                ('active', models.BooleanField(default=True, verbose_name='an active member of the federation')),
                ('payment_details', models.TextField(blank=True, verbose_name='bank details')),
                ('payment_address', models.CharField(blank=True, max_length=100, verbose_name='UPI address')),
            ],
            options={
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Zone',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
            ],
            options={
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('username', models.CharField(error_messages={'unique': 'A user with that username already exists.'}, help_text='Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.', max_length=150, unique=True, validators=[django.contrib.auth.validators.UnicodeUsernameValidator()], verbose_name='username')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email address')),
                ('is_staff', models.BooleanField(default=False, help_text='Designates whether the user can log into this admin site.', verbose_name='staff status')),
                ('is_active', models.BooleanField(default=True, help_text='Designates whether this user should be treated as active. Unselect this instead of deleting accounts.', verbose_name='active')),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date joined')),
                ('name', models.CharField(blank=True, max_length=200, verbose_name='name')),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'verbose_name': 'user',
                'verbose_name_plural': 'users',
                'abstract': False,
            },
            managers=[
                ('objects', django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='what it is for')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Affiliation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('starts', models.DateField(verbose_name='from')),
                ('ends', models.DateField(blank=True, null=True, verbose_name='until')),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='affiliations', to='registry.club')),
            ],
            options={
                'ordering': ['starts'],
            },
        ),
        migrations.AddField(
            model_name='club',
            name='district',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='clubs', to='registry.district'),
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.CharField(max_length=40, verbose_name='ID')),
                ('key', registry.models.players.DerivedField(editable=False, max_length=40, unique=True)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('search_name', registry.models.players.DerivedField(editable=False, max_length=400)),
                ('email', models.EmailField(blank=True, db_index=True, max_length=254, verbose_name='email')),
                ('mobile', models.CharField(blank=True, max_length=40, verbose_name='mobile')),
                ('address', models.TextField(blank=True, verbose_name='address')),
                ('born', models.DateField(blank=True, null=True, verbose_name='date of birth')),
                ('sex', models.CharField(blank=True, choices=[('F', 'Female'), ('M', 'Male')], max_length=1, verbose_name='sex')),
                ('country', models.CharField(blank=True, max_length=60, verbose_name='country')),
                ('online_name', models.CharField(blank=True, max_length=60, verbose_name='BBO name')),
                ('photo', models.ImageField(blank=True, upload_to='photos/', verbose_name='photo')),
                ('joined', models.DateField(blank=True, null=True, verbose_name='joined')),
                ('guest', models.BooleanField(default=False, verbose_name='unregistered foreign guest')),
                ('hidden', models.BooleanField(default=False, verbose_name='hidden from public lists')),
                ('erased_at', models.DateTimeField(blank=True, editable=False, null=True)),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='players', to='registry.club')),
                ('merged_into', models.ForeignKey(blank=True, editable=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.player')),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='players', to='registry.region')),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(choices=[('awards', 'Points that I win'), ('promotions', 'My promotions'), ('dues', 'Reminders of dues, and receipts'), ('office', 'Results, reports and other work of an office that I hold'), ('record', 'Corrections, answers and changes to my record')], max_length=12)),
                ('subject', models.CharField(max_length=300)),
                ('body', models.TextField()),
                ('path', models.CharField(blank=True, max_length=300)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('sent_at', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='registry.player')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Grade',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
                ('source', models.CharField(blank=True, editable=False, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('grade', models.CharField(max_length=40, verbose_name='grade')),
                ('starts', models.DateField(verbose_name='from')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='grades', to='registry.player')),
            ],
            options={
                'ordering': ['starts', 'id'],
            },
        ),
        migrations.CreateModel(
            name='FormerNumber',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.CharField(max_length=40, verbose_name='ID')),
                ('key', registry.models.players.DerivedField(editable=False, max_length=40, unique=True)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_numbers', to='registry.player')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('search_name', registry.models.players.DerivedField(editable=False, max_length=400)),
                ('until', models.DateField(verbose_name='until')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_names', to='registry.player')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ErasureRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('asked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='erasure_request', to='registry.player')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Dues',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
                ('source', models.CharField(blank=True, editable=False, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('starts', models.DateField(blank=True, null=True, verbose_name='from')),
                ('ends', models.DateField(verbose_name='paid until')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dues', to='registry.player')),
            ],
            options={
                'verbose_name_plural': 'dues',
                'ordering': ['ends'],
            },
        ),
        migrations.CreateModel(
            name='Charge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('fee', models.CharField(max_length=40)),
                ('label', models.CharField(max_length=300, verbose_name='fee')),
                ('hundredths', models.PositiveBigIntegerField(verbose_name='amount')),
                ('year', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('payer', models.CharField(blank=True, max_length=200, verbose_name='payer')),
                ('raised_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('state', models.CharField(choices=[('due', 'To pay'), ('reported', 'Awaiting confirmation'), ('paid', 'Paid'), ('waived', 'Waived'), ('cancelled', 'Cancelled')], default='due', max_length=10)),
                ('reference', models.CharField(blank=True, max_length=100, verbose_name='payment reference')),
                ('paid_on', models.DateField(blank=True, null=True, verbose_name='paid on')),
                ('remark', models.TextField(blank=True)),
                ('receipt', models.CharField(blank=True, max_length=30, verbose_name='receipt')),
                ('received_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='charges', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='charges', to='registry.player')),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(max_length=200)),
                ('reason', models.TextField(blank=True)),
                ('subject', models.CharField(db_index=True, max_length=80)),
                ('changes', models.JSONField(blank=True, default=dict)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='audit_entries', to='registry.player')),
            ],
            options={
                'verbose_name_plural': 'audit trail',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='AccessCode',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('mailed_to_digest', models.CharField(blank=True, max_length=64)),
                ('expires_at', models.DateTimeField()),
                ('used_at', models.DateTimeField(null=True)),
                ('issued_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='registry.player')),
            ],
        ),
        migrations.AddField(
            model_name='user',
            name='player',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='user', to='registry.player'),
        ),
        migrations.CreateModel(
            name='ReadingChoice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('edition', models.CharField(max_length=40)),
                ('name', models.CharField(max_length=60)),
                ('starts', models.DateField(verbose_name='in force from')),
                ('reason', models.TextField(verbose_name='reason')),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('value', models.CharField(max_length=60)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['starts', 'id'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='district',
            name='region',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='districts', to='registry.region'),
        ),
        migrations.AddField(
            model_name='club',
            name='region',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='clubs', to='registry.region'),
        ),
        migrations.CreateModel(
            name='Application',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.EmailField(blank=True, db_index=True, max_length=254, verbose_name='email')),
                ('mobile', models.CharField(blank=True, max_length=40, verbose_name='mobile')),
                ('address', models.TextField(blank=True, verbose_name='address')),
                ('born', models.DateField(blank=True, null=True, verbose_name='date of birth')),
                ('sex', models.CharField(blank=True, choices=[('F', 'Female'), ('M', 'Male')], max_length=1, verbose_name='sex')),
                ('country', models.CharField(blank=True, max_length=60, verbose_name='country')),
                ('online_name', models.CharField(blank=True, max_length=60, verbose_name='BBO name')),
                ('photo', models.ImageField(blank=True, upload_to='photos/', verbose_name='photo')),
                ('token', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('applied_on', models.DateField()),
                ('temporary', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('approved', 'Approved'), ('declined', 'Declined')], db_index=True, default='waiting', max_length=10)),
                ('answer', models.TextField(blank=True)),
                ('taken_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('charge', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='application', to='registry.charge')),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.club')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='applications', to='registry.player')),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Register',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('federation_key', models.CharField(editable=False, max_length=40)),
                ('is_demo', models.BooleanField(default=False, editable=False)),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('logo', models.ImageField(blank=True, upload_to='logo/', verbose_name='logo')),
                ('signatory', models.CharField(blank=True, max_length=200, verbose_name='who signs certificates')),
                ('signatory_title', models.CharField(blank=True, max_length=200, verbose_name='their title')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name="the office's email address")),
                ('payment_details', models.TextField(blank=True, verbose_name='bank details')),
                ('payment_address', models.CharField(blank=True, max_length=100, verbose_name='UPI address')),
                ('fee_amounts', models.JSONField(blank=True, default=dict, help_text="Hundredths by fee, over the rulebook's own.")),
                ('id_pattern', models.CharField(max_length=60, verbose_name='pattern of new IDs')),
                ('grace_days', models.PositiveSmallIntegerField(default=0, verbose_name='days of grace after dues run out')),
                ('edition_starts', models.JSONField(blank=True, default=dict, help_text="Dates by edition, over the book's own.")),
                ('self_approval', models.BooleanField(default=False, help_text='Lets an officer approve their own result, on record.', verbose_name='one-person office')),
                ('closings_commit_themselves', models.BooleanField(default=False, verbose_name='year ends commit themselves')),
                ('set_up_at', models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_register')],
            },
        ),
        migrations.CreateModel(
            name='Reminder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('paid_until', models.DateField()),
                ('days_before', models.SmallIntegerField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='registry.player')),
            ],
        ),
        migrations.CreateModel(
            name='Status',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
                ('source', models.CharField(blank=True, editable=False, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('kind', models.CharField(choices=[('censured', 'Censured'), ('suspended', 'Suspended'), ('expelled', 'Expelled'), ('retired', 'Retired'), ('deceased', 'Deceased')], max_length=12, verbose_name='status')),
                ('starts', models.DateField(verbose_name='from')),
                ('ends', models.DateField(blank=True, null=True, verbose_name='until')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='statuses', to='registry.player')),
            ],
            options={
                'verbose_name_plural': 'statuses',
                'ordering': ['starts'],
            },
        ),
        migrations.CreateModel(
            name='TableVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('edition', models.CharField(max_length=40)),
                ('name', models.CharField(max_length=60)),
                ('starts', models.DateField(verbose_name='in force from')),
                ('reason', models.TextField(verbose_name='reason')),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('label', models.CharField(max_length=200, verbose_name='name of this version')),
                ('rows', models.JSONField()),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['starts', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Transfer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
                ('source', models.CharField(blank=True, editable=False, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('date', models.DateField(verbose_name='date')),
                ('destination', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
                ('origin', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='transfers', to='registry.player')),
            ],
            options={
                'ordering': ['date', 'id'],
            },
        ),
        migrations.CreateModel(
            name='TransferRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField(verbose_name='date')),
                ('reason', models.TextField(verbose_name='reason')),
                ('released', models.BooleanField(default=False)),
                ('accepted', models.BooleanField(default=False)),
                ('destination', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='transfer_request', to='registry.player')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='region',
            name='zone',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='regions', to='registry.zone'),
        ),
        migrations.CreateModel(
            name='Appointment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('director', 'Director'), ('club', 'Club secretary'), ('district', 'District secretary'), ('region', 'Regional secretary'), ('zone', 'Zonal secretary'), ('secretariat', 'Secretariat')], max_length=12, verbose_name='office')),
                ('director_class', models.CharField(blank=True, max_length=40, verbose_name='class of director')),
                ('starts', models.DateField(verbose_name='from')),
                ('ends', models.DateField(blank=True, null=True, verbose_name='until')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='appointments', to=settings.AUTH_USER_MODEL)),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.club')),
                ('district', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.district')),
                ('region', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.region')),
                ('zone', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='registry.zone')),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.CharField(max_length=200, unique=True)),
                ('arguments', models.JSONField(default=dict)),
                ('state', models.CharField(choices=[('queued', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], default='queued', max_length=8)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(null=True)),
                ('done', models.PositiveBigIntegerField(default=0)),
                ('total', models.PositiveBigIntegerField(default=0)),
                ('message', models.TextField(blank=True)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['state', 'due_at'], name='job_by_state')],
            },
        ),
        migrations.CreateModel(
            name='MailChoice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(choices=[('awards', 'Points that I win'), ('promotions', 'My promotions'), ('dues', 'Reminders of dues, and receipts'), ('office', 'Results, reports and other work of an office that I hold'), ('record', 'Corrections, answers and changes to my record')], max_length=12)),
                ('wanted', models.BooleanField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mail_choices', to='registry.player')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('player', 'topic'), name='one_choice_a_topic')],
            },
        ),
        migrations.CreateModel(
            name='Honour',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
                ('source', models.CharField(blank=True, editable=False, max_length=60)),
                ('recorded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('kind', models.CharField(max_length=40, verbose_name='achievement')),
                ('date', models.DateField(verbose_name='date')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='honours', to='registry.player')),
            ],
            options={
                'ordering': ['date'],
                'indexes': [models.Index(fields=['source'], name='honour_by_source')],
            },
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['search_name', 'id'], name='player_by_name'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['region', 'id'], name='players_of_region'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(django.db.models.functions.text.Lower('online_name'), name='player_by_online_name'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(condition=models.Q(('hidden', True)), fields=['id'], name='hidden_players'),
        ),
        migrations.AddIndex(
            model_name='charge',
            index=models.Index(fields=['state', 'region'], name='charge_by_state'),
        ),
        migrations.AddConstraint(
            model_name='charge',
            constraint=models.UniqueConstraint(condition=models.Q(('receipt', ''), _negated=True), fields=('receipt',), name='one_receipt'),
        ),
        migrations.AddConstraint(
            model_name='reminder',
            constraint=models.UniqueConstraint(fields=('player', 'paid_until', 'days_before'), name='reminded_once'),
        ),
        migrations.AddConstraint(
            model_name='appointment',
            constraint=models.CheckConstraint(condition=models.Q(('role__in', ['director', 'secretariat']), models.Q(('club__isnull', False), ('role', 'club')), models.Q(('district__isnull', False), ('role', 'district')), models.Q(('region__isnull', False), ('role', 'region')), models.Q(('role', 'zone'), ('zone__isnull', False)), _connector='OR'), name='secretary_has_a_place', violation_error_message='Choose the place that this secretary looks after.'),
        ),
    ]
