from tests.helpers import judge, write_files


def test_a_student_whose_only_file_bears_another_exercises_name_is_pointed_out(tmp_path):
    files = {"An Proef/buzzbingo.py": "print(1)", "Bo Test/jaar.py": "print(2)"}
    done = judge(
        "batch", "schrikkeljaar", write_files(tmp_path / "k", files), "--output", tmp_path / "uit"
    )
    assert "An Proef: " in done.stdout and "buzzbingo.py" in done.stdout
    assert "Bo Test" not in done.stdout
