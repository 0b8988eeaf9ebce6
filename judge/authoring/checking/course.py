"""What is wrong with a course as a whole."""

from collections.abc import Sequence

from judge.authoring.checking.findings import Checked, Part, findings_in
from judge.course.locate import CONFIG, Location
from judge.course.schedule import read_zone
from judge.course.settings import course_settings
from judge.course.strict_yaml import line_in
from judge.model.errors import ExerciseError


def config_faults(locations: Sequence[Location]) -> list[Checked]:
    files = {file for location in locations for file in location.configs if file.name == CONFIG}
    broken = []
    for file in sorted(files):
        try:
            zone = course_settings(file.parent).timezone
            if line_in(zone):
                read_zone(zone, file)
        except ExerciseError as error:
            findings = tuple(findings_in(error, file.parent))
            broken.append(Checked(CONFIG, (Part("settings", findings),)))
    return broken
