"""Inspect's command, with one more model: `scripted/any`, which always gives up."""

from inspect_ai._cli.main import main
from inspect_ai.model import ModelAPI, ModelOutput, ModelUsage, modelapi


@modelapi("scripted")
class Scripted(ModelAPI):
    def __init__(self, model_name, base_url, api_key, config):
        super().__init__(model_name, base_url, api_key, [], config)

    async def generate(self, input, tools, tool_choice, config):
        output = ModelOutput.from_content("scripted", "<answer>no solution</answer>")
        output.usage = ModelUsage()
        return output


main()
