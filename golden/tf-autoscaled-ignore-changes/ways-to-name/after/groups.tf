resource "aws_autoscaling_group" "cluster" {
  launch_configuration = "workers"
  min_size             = 1
  max_size             = 5
  desired_capacity     = 1

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_ecs_capacity_provider" "cluster" {
  name = "cluster"

  auto_scaling_group_provider {
    auto_scaling_group_arn = aws_autoscaling_group.cluster.arn

    managed_scaling {
      status = "ENABLED"
    }
  }
}

resource "aws_autoscaling_group" "office_hours" {
  launch_configuration = "workers"
  min_size             = 1
  max_size             = 5
  desired_capacity     = 1

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_autoscaling_schedule" "night" {
  scheduled_action_name  = "night"
  autoscaling_group_name = aws_autoscaling_group.office_hours.name
  recurrence             = "0 20 * * *"
  desired_capacity       = 0
}

resource "aws_autoscaling_group" "nodes" {
  launch_configuration = "workers"
  min_size             = 1
  max_size             = 5
  desired_capacity     = 1

  tag {
    key                 = "k8s.io/cluster-autoscaler/enabled"
    value               = "true"
    propagate_at_launch = false
  }

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}
