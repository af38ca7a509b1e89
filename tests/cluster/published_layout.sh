#!/bin/bash
# Rearranges a sandbox VM as the published Slurm images are documented to be, from its next start of a daemon on.
set -eu
mkdir -p /usr/local/etc /slurm/python/bin /run/systemd/system /var/lib/units /usr/local/lib
echo 'tmpfs /run/systemd/system tmpfs X-mount.mkdir 0 0' >>/etc/fstab
cp -a /etc/slurm /usr/local/etc/ && rm -r /etc/slurm && ln -s /usr/local/etc/slurm /etc/slurm
for name in slurmctld slurmdbd slurmd sackd; do cp -L /usr/sbin/$name /usr/local/sbin/ && rm /usr/sbin/$name; done
for name in sacct sacctmgr sbatch scancel scontrol sinfo squeue srun; do mv /usr/bin/$name /usr/local/bin/; done
ln -s /usr/bin/python3 /slurm/python/bin/python3.39
: >/usr/local/lib/libnss_slurm.so.2

cat >/usr/local/bin/systemctl <<'END'
#!/bin/bash
verb=$1 unit=${!#}
echo "$*" >>/var/lib/units/calls
case $unit in
munge) user=munge program=/usr/sbin/munged directory=munge ;;
mariadb) user=mysql program=/usr/sbin/mariadbd directory=mysqld ;;
slurmd) user=root program=/usr/local/sbin/slurmd directory=slurm ;;
sackd) user=slurm program=/usr/local/sbin/sackd directory=slurm ;;
slurmctld | slurmdbd) user=slurm program=/usr/local/sbin/$unit directory=$unit ;;
nfs-server | daemon-reload | is-system-running) exit 0 ;;
*)
  command=$(sed -n 's/^ExecStart=//p' "/etc/systemd/system/$unit.service") || exit 5
  setsid -f env -i $command >>"/var/lib/units/$unit.log" 2>&1 </dev/null
  exit
  ;;
esac
running() { pgrep -x -r D,R,S "${program##*/}" >/dev/null; }
[ "$verb" != is-active ] || { running; exit; }
pkill -x "${program##*/}"
while running; do sleep 0.05; done
[ "$verb" = restart ] || exit 0
[ ! -e "/etc/default/$unit" ] || . "/etc/default/$unit"
options=${unit^^}_OPTIONS
install -d -o $user -g $user /run/$directory
setsid -f setpriv --reuid $user --regid $user --init-groups $program ${!options} >>"/var/lib/units/$unit.log" 2>&1 </dev/null
sleep 0.2
END
chmod +x /usr/local/bin/systemctl
