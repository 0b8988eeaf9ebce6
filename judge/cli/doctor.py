"""`judge doctor`"""

from argparse import ArgumentParser, Namespace

from judge.errors import SandboxError
from judge.execution.doctor import examine
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(arguments: Namespace) -> int:
    confines = True
    for diagnosis in examine():
        if diagnosis.is_well:
            print("✓", diagnosis.subject, flush=True)
            continue
        print("✗" if diagnosis.essential else "!", diagnosis.subject, flush=True)
        print(f"    {diagnosis.remedy}")
        if diagnosis.essential:
            confines = False
    if confines:
        print(phrase("doctor.confines"))
        return 0
    print(phrase("doctor.cannot_confine"))
    return SandboxError.exit_status
