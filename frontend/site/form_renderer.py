from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """`{{ form }}` and `{{ field.as_field_group }}` come out in the site's design."""

    form_template_name = "site/forms/form.html"
    field_template_name = "site/forms/field.html"
