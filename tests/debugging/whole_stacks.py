# Run inside gdb: takes so many `steps` by instructions, and lists those from which it cannot unwind to the thread's first method.
import gdb


def callers():
    frame = gdb.newest_frame()
    while frame:
        yield frame.name()
        frame = frame.older()


gdb.execute("set suppress-cli-notifications on")
broken = []
for _ in range(steps):
    gdb.execute("stepi", to_string=True)
    if "jkiln.vm.Launcher.run" not in callers():
        broken.append(gdb.execute("x/i $pc", to_string=True))
gdb.execute("set suppress-cli-notifications off")
print("broken:", broken[:10])
