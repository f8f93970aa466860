echo ${name} ${port}
%{ if debug == "true" }set -x%{ endif }
