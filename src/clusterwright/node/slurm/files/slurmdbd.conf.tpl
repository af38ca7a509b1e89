{dbd_host_str}
SlurmUser=slurm
LogFile={slurmlog}/slurmdbd.log
PidFile=/var/run/slurm/slurmdbd.pid

AuthType=auth/{auth_key}
AuthAltTypes=auth/jwt
AuthAltParameters=jwt_key={state_save}/jwt_hs256.key

StorageType=accounting_storage/mysql
StorageHost={db_host}
StoragePort={db_port}
StorageLoc={db_name}
StorageUser={db_user}
StoragePass={db_pass}
