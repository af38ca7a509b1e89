"""One of the VMs that share a directory does a step, and the others wait for its result."""

import pytest
from software_support import finish, read_until

from clusterwright.modules.library import LIBRARY

PARTS = ("mounts/scripts/common.sh", "installer/scripts/basics.sh", "installer/scripts/once.sh")
# The work goes on until the test puts its exit status in a file that bears the VM's name.
WORK = """
work() {
  echo "$HOSTNAME" >>"$root/apps/workers"
  echo "building on $HOSTNAME"
  until [ -s "$root/status" ]; do sleep 0.05; done
  (exit "$(cat "$root/status")")
  echo built
}
once "$root/apps/state" "${key:-one}" "$root/work.log" work
"""
SCRIPT = "\n".join((LIBRARY / "internal" / part).read_text() for part in PARTS) + WORK


def workers(site):
    return (site.apps / "workers").read_text().split()


def at_work(site, **options):
    vm = site.vm()
    process = site.start(vm, SCRIPT, **options)
    read_until(process, "building on")
    return vm, process


def waiting(site, **options):
    vm = site.vm()
    vm.write("status", "0")
    process = site.start(vm, SCRIPT, **options)
    read_until(process, "Waiting for vm1")
    return process


def test_vms_that_start_together_do_the_work_once_and_again_for_another_key(site):
    vms = [site.vm() for _ in range(8)]
    for vm in vms:
        vm.write("status", "0")
    for process in [site.start(vm, SCRIPT) for vm in vms]:
        finish(process)
    site.run(vms[0], SCRIPT)
    assert len(workers(site)) == 1
    site.run(vms[1], f"key=two\n{SCRIPT}")
    site.run(vms[2], SCRIPT)
    assert workers(site)[1:] == ["vm2", "vm3"]


def test_waiters_see_a_failure_and_a_later_boot_tries_again(site):
    vm, holder = at_work(site)
    waiters = [waiting(site) for _ in range(2)]
    vm.write("status", "7")
    assert "built" not in finish(holder, 1)
    for waiter in waiters:
        assert "building on vm1\nerror: this step failed on vm1 with status 7" in finish(waiter, 1)
    vm.write("status", "0")
    assert "built" in site.run(vm, SCRIPT)
    assert workers(site) == ["vm1", "vm1"]
    assert {path.stat().st_mode & 0o777 for path in (vm.root / "work.log", site.apps / "state/1")} == {0o600}


def test_a_slow_holder_is_waited_for_beyond_the_time_that_a_dead_one_gets(site):
    vm, holder = at_work(site, beat=0.02)
    other = site.vm()
    # Each of the waiter's pauses lasts until the holder has been heard from.
    pause = 'size() { stat -c %s "$R/apps/state/1"; }; was=$(size); echo pause; '
    other.stand_in("sleep", pause + 'while [ "$(size)" = "$was" ] && ! grep -q result "$R/apps/state/1"; do :; done')
    waiter = site.start(other, SCRIPT)
    read_until(waiter, "pause\n" * 30)
    vm.write("status", "0")
    finish(holder)
    finish(waiter)
    assert workers(site) == ["vm1"]


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_one_waiter_takes_over_from_a_holder_that_is_stopped_or_dies(site, ending):
    _, holder = at_work(site)
    waiters = [waiting(site), waiting(site)] if ending == "terminate" else [waiting(site, beat=0.25)]
    getattr(holder, ending)()
    holder.wait()
    # Its output ends only when the work has ended too.
    holder.communicate(timeout=120)
    for waiter in waiters:
        finish(waiter)
    assert len(workers(site)) == 2


def test_a_holder_that_was_given_up_for_dead_stops_its_work(site):
    _, holder = at_work(site, beat=0.05)
    (site.apps / "state/2").write_text("one vm2\n")
    assert "another VM took over" in finish(holder, 1)


def test_an_attempt_that_died_before_its_first_word_is_taken_over(site):
    (site.apps / "state").mkdir()
    (site.apps / "state/1").touch()
    vm = site.vm()
    vm.write("status", "0")
    assert "The other VM has stopped" in finish(site.start(vm, SCRIPT, beat=0.01))
    assert workers(site) == ["vm1"]
