"""Builds the simulated NVIDIA device of simulated_cuda.c. A run on it is no run on a GPU."""

from pathlib import Path

from support.real import run

DRIVERS = {"12": ("550.144.03", "12040"), "13": ("580.95.05", "13000")}
SESSION = """
import onnxruntime, onnxruntime.datasets
model = onnxruntime.datasets.get_example("sigmoid.onnx")
print(onnxruntime.InferenceSession(model, providers=["CUDAExecutionProvider"]).get_providers()[0])
"""


def build_simulation(folder):
    """Returns a function that gives the variables for a CUDA major and a list of GPUs."""
    library = folder / "libcuda.so.1"
    source = Path(__file__).with_suffix(".c")
    run("cc", "-std=gnu17", "-O2", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", source, "-o", library, "-ldl")
    (folder / "libnvidia-ml.so.1").symlink_to(library)

    def variables(cuda, gpus="ok", **more):
        driver, newest_cuda = DRIVERS[cuda]
        settings = {"gpus": gpus, "driver": driver, "cuda": newest_cuda, **more}
        simulated = {f"SIMULATED_{name.upper()}": value for name, value in settings.items()}
        return {"LD_PRELOAD": library, "LD_LIBRARY_PATH": folder, **simulated}

    return variables
