version: 1
platforms:
  - issuer: https://moodle.school.example
    client_id: Xy12ab
    login_url: https://moodle.school.example/mod/lti/auth.php
    token_url: https://moodle.school.example/mod/lti/token.php
    keys_url: https://moodle.school.example/mod/lti/certs.php
    deployments: [7]
    framed_by: [https://leren.school.example]
    courses:
      42: 5A
      057: 5B
