"""Installs the programs that the real-engine tests run. `make engines` calls this file.

Each engine gets a folder of its own. With folder names as arguments, only those are installed.
"""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(os.environ.get("STACKMEND_ENGINES") or "~/.cache/stackmend/engines").expanduser()

AWS_VERSIONS = ("5.100.0", "6.46.0", "4.67.0", "5.64.0", "5.70.0", "3.74.1", "2.70.0")
GOOGLE_VERSIONS = ("4.84.0", "5.42.0", "6.49.2", "7.33.0")
HELM_VERSIONS = ("2.17.0", "3.1.2")
PULUMI = "pulumi==3.272.0"
# Terraform and OpenTofu give `hashicorp/aws` different full addresses.
PROVIDER_NAMESPACES = ("registry.terraform.io/hashicorp", "registry.opentofu.org/hashicorp")

# Folder name: the conda-forge package in it.
PROGRAMS = {
    "nodejs": "nodejs=22",
    "terraform-1.15.5": "terraform=1.15.5",
    "opentofu": "opentofu=1.11.5",
    "terragrunt": "terragrunt=1.0.6",
    "gitea": "gitea=1.25.5",
    "actionlint": "actionlint=1.7.12",
    "tflint": "tflint=0.62.1",
    "random": "terraform-provider-random=3.7.2",
    **{f"aws-{version}": f"terraform-provider-aws={version}" for version in AWS_VERSIONS},
    **{f"google-{version}": f"terraform-provider-google={version}" for version in GOOGLE_VERSIONS},
    **{f"helm-{version}": f"terraform-provider-helm={version}" for version in HELM_VERSIONS},
    "archive": "terraform-provider-archive=2.8.0",
    "external": "terraform-provider-external=2.4.0",
    "http": "terraform-provider-http=3.6.0",
    "template-2.2.0": "terraform-provider-template=2.2.0",
}

# Folder name: the Python packages in its virtual environment.
ENVIRONMENTS = {
    "tools": ["moto[server]==5.2.7", "boto3", "pre-commit==4.7.0"],
    "pulumi-aws-7": [
        PULUMI,
        "pulumi-aws==7.51.1",
        "pulumi-gcp==10.2.0",
        "pulumi-random==4.21.4",
        "pydantic==2.12.5",
        "pulumi-azure==6.40.1",
    ],
    "pulumi-aws-6": [PULUMI, "pulumi-aws==6.83.0", "pulumi-gcp==7.38.0"],
    "pulumi-aws-5": [PULUMI, "pulumi-aws==5.43.0", "pulumi-gcp==6.67.1", "setuptools<81"],
}

# Folder name: the npm packages in its node_modules. The oldest has a core SDK of its own time.
NODE_PACKAGES = {
    "node-aws-7": [
        "@pulumi/pulumi@3.280.0",
        "@pulumi/aws@7.48.0",
        "@pulumi/gcp@10.1.0",
        "@pulumi/random@4.21.6",
        "@types/node@22",
        "typescript@5.9.3",
    ],
    "node-esm": ["@pulumi/pulumi@3.280.0", "ts-node@10.9.2", "typescript@5.9.3"],
    "node-aws-6": ["@pulumi/pulumi@3.248.0", "@pulumi/aws@6.83.0", "@types/node@22"],
    "node-aws-5": ["@pulumi/pulumi@3.100.0", "@pulumi/aws@5.43.0", "@types/node@22"],
}


def is_installed(name: str) -> bool:
    """Whether the folder was installed to the end, from what the tables now say."""
    receipt = ROOT / name / "receipt"
    return receipt.exists() and receipt.read_text() == _contents(name)


def _contents(name: str) -> str:
    return PROGRAMS.get(name) or " ".join((ENVIRONMENTS | NODE_PACKAGES)[name])


def install_program(package: str, folder: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            "make engines needs micromamba on PATH. Install it with your package manager "
            "(`brew install micromamba`), or follow 'Micromamba Installation' in the mamba manual."
        )
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
    # A provider would otherwise bring along a Terraform of its own.
    only_itself = ["--no-deps"] if package.startswith("terraform-provider-") else []
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, *channel, *only_itself, package], check=True)


def add_provider(mirror: Path, provider: str, version: str, installed: Path) -> None:
    """Makes an installed provider available to `init -plugin-dir MIRROR`."""
    found = installed.rglob(f"terraform-provider-{provider}*")
    binary = next(path for path in found if path.is_file() and os.access(path, os.X_OK))
    processor = "amd64" if platform.machine() == "x86_64" else "arm64"
    for namespace in PROVIDER_NAMESPACES:
        package = mirror / namespace / provider / version / f"{sys.platform}_{processor}"
        package.mkdir(parents=True, exist_ok=True)
        # Every command checksums its providers: a launcher spares it reading up to a gigabyte.
        launcher = package / f"terraform-provider-{provider}_v{version}"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(str(binary))} "$@"\n')
        launcher.chmod(0o755)


def _install_environment(packages: list[str], folder: Path) -> None:
    venv.create(folder, with_pip=True, symlinks=True)
    # The SDKs hold thousands of modules that no test imports, so compiling them is time lost.
    options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([folder / "bin" / "pip", "install", *options, *packages], check=True)


def _install_node_packages(packages: list[str], folder: Path) -> None:
    folder.mkdir(parents=True)
    programs = ROOT.absolute() / "nodejs" / "bin"
    # The install scripts of old SDKs download provider plugins, which no test runs.
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(
        [programs / "npm", "install", "--prefix", folder, *options, *packages],
        env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
        check=True,
    )


def install(name: str) -> None:
    folder = ROOT.absolute() / name
    print(f"Installing {_contents(name)} into {folder}", flush=True)
    if folder.exists():
        shutil.rmtree(folder)
    if name in PROGRAMS:
        install_program(PROGRAMS[name], folder)
    elif name in NODE_PACKAGES:
        _install_node_packages(NODE_PACKAGES[name], folder)
    else:
        _install_environment(ENVIRONMENTS[name], folder)
    (folder / "receipt").write_text(_contents(name))


def main(names: list[str]) -> None:
    known = [*PROGRAMS, *ENVIRONMENTS, *NODE_PACKAGES]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"No engine is called {unknown[0]}. Choose from: {', '.join(known)}")
    if NODE_PACKAGES.keys() & (names or known) and not is_installed("nodejs"):
        _install_in_turn(["nodejs"])
    missing = [name for name in names or known if not is_installed(name)]
    # micromamba, pip and npm side by side. Each locks or shares a cache: one of each at a time.
    tables = (PROGRAMS, ENVIRONMENTS, NODE_PACKAGES)
    lanes = ([name for name in missing if name in table] for table in tables)
    with ThreadPoolExecutor() as pool:
        list(pool.map(_install_in_turn, lanes))


def _install_in_turn(names: list[str]) -> None:
    for name in names:
        try:
            install(name)
        except subprocess.CalledProcessError:
            sys.exit(f"Could not install {name}. Run `make engines` again to go on from it.")


if __name__ == "__main__":
    main(sys.argv[1:])
